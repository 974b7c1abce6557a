title: 2D
description: The core of a game based on fifth edition, in which an ability score is added straight to the roll.
credit: >-
  2D is a game based on fifth edition. This notice covers the game terms that it uses.
  This work includes material taken from the System Reference Document 5.2 ("SRD 5.2") by Wizards of the Coast LLC and available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode.
links_to: [] # the other books are other games, or house rules
