- name: A duel of spells
  messages:
    - The cultist raises his staff and starts to chant.
    - I counterspell him, then throw a fireball at the altar.
    - When his guard swings at me, I cast shield.
  must: [Counterspell, Fireball, Shield]
  must_not: [Fire Bolt, Armor and Shields]
- name: Small talk that sounds like spells
  messages:
    - Sorry, I got your message late. I had no sleep and the light in here is awful.
    - Bless you! Did someone knock, or was that the cat?
    - Time does fly. Any suggestion for dinner?
  must_not: [Message, Sleep, Light, Bless, Knock, Fly, Suggestion]
