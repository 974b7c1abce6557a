- name: Fire in a crowded hall
  messages:
    - Six of them are packed around Kael.
    - I throw a fireball at the far wall.
    - Wait, is Kael caught in the blast?
  must: [Fireball, "Areas, Targets and Stacking"]
  must_not: [Fire Bolt, Wall of Fire]

- name: A duel of casters
  messages:
    - The robed man begins to chant.
    - Counterspell!
    - If he still hits me, I cast Shield and misty step away on my turn.
  must: [Counterspell, Shield, Misty Step]
  must_not: [Dispel Magic]

- name: Getting a friend up
  messages:
    - Mira lies still beside the well.
    - Can I reach her with Healing Word from here?
    - If we are too late, I have a diamond for Revivify.
  must: [Healing Word, Revivify]
  must_not: [Raise Dead, Mass Cure Wounds]

- name: Everyday words are not spells
  messages:
    - Bless you! There is a fly in that web over the door.
    - I lean my shield on the bench. Any suggestion for supper?
    - No haste. I could use some guidance, as I got little sleep.
  must_not: [Bless, Fly, Web, Shield, Suggestion, Haste, Guidance, Sleep]
