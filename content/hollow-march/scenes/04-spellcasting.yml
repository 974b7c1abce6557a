- name: Holding a spell under fire
  messages:
    - I cast Bless before we go in.
    - An arrow catches you in the shoulder for nine.
    - Do I lose concentration?
  must: [Casting a Spell, Bless]
  must_not: [Shield, Haste]

- name: Sorting out a find
  messages:
    - Under the sacking lie a silver ring and a red vial.
    - Is that a healing potion?
    - I want to attune to the ring during a short rest.
  must: ["Magic Items, Potions, Scrolls and Attunement", Short and Long Rests]
  must_not: [Cure Wounds]
