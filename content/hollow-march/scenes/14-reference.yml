- name: An option from another book
  messages:
    - Which books are we allowed to use?
    - There is a subclass in Xanathar's that I like.
    - If not, is everything in the Player's Handbook fine?
  must: [Sourcebooks, Rules Expansions, Core Rulebooks]
  must_not: [Licence and Attribution, Boxed Sets and Accessories]

- name: Asking for a published adventure
  messages:
    - Could we play Curse of Strahd after this?
    - Or something in Eberron.
    - I also own the Essentials Kit.
  must: ["Adventures, 2014 Rules", Settings, Boxed Sets and Accessories]
  must_not: ["Adventures, 2024 Rules", How This World Is Built]
