- name: A lock that nearly opens
  messages:
    - I kneel by the vault door and try to pick the lock.
    - What is the DC? I got a 13.
    - You missed by two, so it opens, but loudly.
  must: [Skills, Difficulty, Partial Success]
  must_not: [Fast Hands, Critical Success and Failure]
- name: Catching our breath
  messages:
    - That was close. I am down to 4 HP.
    - And I have no mana left at all.
    - Bar the door, we take a short rest.
  must: [Hit Points, Mana]
  must_not: [Song of Rest, Inspiration]
