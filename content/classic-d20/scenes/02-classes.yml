- name: The party opens fire
  messages:
    - I rage and charge the ogre.
    - With Brakka next to it, I get sneak attack, right?
    - Nat 20! And my turret shoots as well.
  must: [Rage, Sneak Attack, Critical Success and Failure, Turret]
  must_not: [Reckless Attack, Overcharge]
