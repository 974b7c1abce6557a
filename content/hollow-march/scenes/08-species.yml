- name: Traits in a tight spot
  messages:
    - The tunnel is full of rats.
    - I use my breath weapon on them.
    - Then Dorna tries stonecunning to feel for more.
  must: [Dragonborn, Dwarf]
  must_not: [Elf, Goliath]
