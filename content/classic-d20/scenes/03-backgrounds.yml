- name: Calling in favors at the port
  messages:
    - A merchant and a soldier are arguing on the quay.
    - I ask my criminal contact who is leaving tonight.
    - I have the sailor background, so can I get us free passage?
  must: [Criminal, Sailor]
  must_not: [Merchant, Soldier]
