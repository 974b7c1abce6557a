- name: A long shot
  messages:
    - The sentinel on the tower looks alert.
    - I take the penalty from sharpshooter and loose an arrow.
    - Ugh, a 4. I use lucky.
  must: [Sharpshooter, Lucky]
  must_not: [Sentinel, Alert]
- name: Small talk that sounds like talents
  messages:
    - Tough week. I was lucky to get here, my mobile died on the train.
    - Did you see that actor in the new series? Such an inspiration.
    - No, my evenings just vanish. Pass the crisps.
  must_not: [Tough, Lucky, Mobile, Actor, Inspiration, Vanish]
