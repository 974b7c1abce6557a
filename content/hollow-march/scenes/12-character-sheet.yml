- name: Paperwork after the adventure
  messages:
    - I think I level up now.
    - Show me my character sheet.
    - And print the status line, please.
  must: [Levelling the Sheet, The Sheet, The Status Line]
  must_not: [Filling It In]
