- name: A hero falls
  messages:
    - The ogre's club comes down and Mira drops to 0 with damage to spare.
    - So she's unconscious. Does she roll a death save now?
    - I run over and try to stabilise her.
  must: [Dropping to 0 Hit Points, Dying, Unconscious]
  must_not: [Resurrection, Resting]

- name: Building a character
  messages:
    - I'd like to make a character for next week.
    - Is it point buy?
    - Or can I roll for stats instead?
  must: [Character Creation, Starting Ability Scores, "Variant Rule: Rolling for Scores"]
  must_not: [Dying]

- name: A night in the ruins
  messages:
    - We make camp in the old gatehouse.
    - Will a long rest get rid of my exhaustion?
    - Something moves out in the dark. What's your passive Perception?
  must: [Resting, Exhaustion, Passive Perception Falloff]
  must_not: [Prone, Size Die]

- name: Small talk
  messages:
    - I'm dying for a cup of tea, back in a minute.
    - The rest of us can look around the market.
    - The storm did some damage to the stalls, but the baker is open.
  must_not: [Dying, Resting, Damage]
