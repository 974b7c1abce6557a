- name: Wrestled to the floor
  messages:
    - The ogre grapples Mira and slams her into the flagstones.
    - So she is prone as well?
    - Yes, and she needs a save to keep concentration.
  must: [Grappled, Prone, Concentrating]
  must_not: [Restrained, Stable]
