title: Campaign Rules
description: Character creation, homebrew, minions and rulings for one campaign under the 2024 rules.
credit: >-
  These are house rules for a fifth-edition campaign. This notice covers the game terms that they use.
  This work includes material taken from the System Reference Document 5.2 ("SRD 5.2") by Wizards of the Coast LLC and available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode.
no_link: [saving throw]
links_to: [hollow-march]
