title: The Hollow March
description: >-
  Fifth edition rules in their 2024 revision, condensed for play, with a frontier valley to play them in.
credit: >-
  This work includes material from the System Reference Document 5.2 ("SRD 5.2") by Wizards of the
  Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative
  Commons Attribution 4.0 International License, available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
  This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the
  Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative
  Commons Attribution 4.0 International License, available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
  The text is adapted: it has been condensed and reworded.
  The Hollow March setting belongs to Forge.
links_to: [] # the other books are other games, or house rules
