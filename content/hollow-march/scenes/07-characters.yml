- name: Building a first character
  messages:
    - I'd like to make a character before we start.
    - Can I use point buy?
    - And which background gives me the Lucky feat?
  must: [Creating a Character, Backgrounds and Origin Feats]
  must_not: [Multiclassing]
- name: Small talk about people
  messages:
    - Sorry, there is a lot of background noise here.
    - It's only human to be late, and the storm is still raging.
    - Stay alert, she said, he is a skilled liar.
  must_not: [Backgrounds and Origin Feats, Human, Barbarian, Alert, Skilled]
