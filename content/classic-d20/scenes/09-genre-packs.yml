- name: Choosing the next campaign
  messages:
    - To my horror, the western road was shut, so I am late.
    - No problem. We were talking about playing cyberpunk next.
    - Could it have a bit of noir in it?
  must: [Cyberpunk, Noir]
  must_not: [Horror, Western]
