- name: Cutting through the mob
  messages:
    - Five goblin minions close in and make a group attack.
    - My turn. I attack the minion in front with my greatsword for 18.
    - Does the excess damage count as overkill?
  must: [Minion Attacks, Killing Minions, Overkill Attacks, Overkill Range]
  must_not: [Sprinting, Wish]

- name: Into the mansion
  messages:
    - We sneak past the kitchen door.
    - A guard is coming, so I hide behind the curtain.
    - Can I whisper the spell so that he doesn't hear?
  must: [Stealth Rolls, Hiding/Stealthing, Verbal Spell Components]
  must_not: [Minion Attacks]

- name: Off the tower
  messages:
    - I sprint for the edge and jump.
    - It's three hundred feet to the courtyard.
    - Can I cast fly before I hit the ground?
  must: [Sprinting, Flying and Falling, Casting Spells While Falling]
  must_not: [Levitate, Crawling]

- name: Small talk
  messages:
    - I wish we had ordered the special.
    - Time does fly. The rain is falling harder now.
    - The tanner shows you a fine deer hide.
  must_not: [Wish, Special, Flying and Falling, Hiding/Stealthing, Hide Action]
