# Saved messages, with the entries that the game master must and must not be told about.
- name: A duel at the tollhouse
  messages:
    - We reach Greyfen at dusk.
    - A bandit lunges at you.
    - I parry.
  must: [Parry, Greyfen Tollhouse]
  must_not: [Riposte]
