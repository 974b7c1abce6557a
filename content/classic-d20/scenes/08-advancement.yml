- name: The end of a session
  messages:
    - That is where we stop for tonight.
    - How much XP did we get?
    - Enough to level up, I hope.
  must: [Level Progression]
  must_not: [Weapons]
