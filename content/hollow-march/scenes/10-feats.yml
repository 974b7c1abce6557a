- name: Choosing between feats
  messages:
    - Should I take the ASI this time?
    - The Grappler feat looks fun.
    - I already have Savage Attacker.
  must: [Ability Score Improvements and Feats, Grappler, Savage Attacker]
  must_not: [Archery, Defense]
