- name: A stormy night outdoors
  messages:
    - Sleet is blowing across the moor, and the light is going.
    - We make camp behind the rocks and I build a fire.
    - I'm still bloodied. Does anyone have a healer's kit?
  must: [Camping, Damage and Healing]
  must_not: [Dungeon Turn, Critical Hits]

- name: A miss and a second try
  messages:
    - Ugh, a nat 1 on my attack.
    - Can I push the roll?
    - You can, for a level of exhaustion.
  must: [Rolling 1 or 20, Pushing a Roll, Exhaustion]
  must_not: [Grappling and Shoving, Weapon mastery]

- name: Loot and the way out
  messages:
    - I search the room and find a silver ring.
    - Is it cursed? I'd like to know before I attune to it.
    - Our torches are low, so we retreat the way we came.
  must: [Dungeon Turn, Detecting a Curse, Attunement, Retreating from the Dungeon]
  must_not: [Wilderness Turn]

- name: Small talk
  messages:
    - Sorry, I lost track of time. Could you scroll up?
    - The innkeeper pushes a bowl across and says the rest is on the house.
    - I thank her and take advantage of the quiet.
  must_not: [Becoming Lost, Spell Scrolls, Pushing a Roll, Short Rests, Advantage and Disadvantage]
