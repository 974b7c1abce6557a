- name: The front line opens up
  messages:
    - I rage and run at the ogre.
    - Mira uses action surge.
    - Do I get sneak attack from here?
  must: [Barbarian, Fighter, Rogue]
  must_not: [Paladin]
- name: Casters between fights
  messages:
    - I use lay on hands on the scout.
    - How long does it take to copy a spell into my spellbook?
    - Meanwhile I wild shape into a badger.
  must: [Paladin, Wizard, Druid]
  must_not: [Warlock]
