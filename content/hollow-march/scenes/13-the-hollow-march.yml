- name: Arriving in town
  messages:
    - We reach Bracken Ford a little before dusk.
    - I give the gate guard my name and ask where we can sleep.
    - Let's find the inn and get a room.
  must: [Bracken Ford, The Ford Watch and Captain Ysolde Marr, The Drowned Bell]
  must_not: [Saltmere Fen, The Sunken Abbey of Saint Aldric]

- name: Looking for work
  messages:
    - I ask Dessa whether she has heard any rumours.
    - She nods toward the one-armed man at the bar.
    - I sit down next to Orrin and ask how we join the Guild.
  must: [The Drowned Bell, Rumours and Work at the Drowned Bell, The Wayfarers' Guild and Orrin Vance]
  must_not: [The Hollow Wood]

- name: The way to the abbey
  messages:
    - Brother Cassian finishes his drawing and hands it over.
    - We set out along the sunken road in the morning.
    - Can I see anyone moving in the abbey's bell tower?
  must: [The Shrine of the Lantern and Brother Cassian, Saltmere Fen, The Sunken Abbey of Saint Aldric]
  must_not: [The Drowned Bell]

- name: The missing foreman
  messages:
    - Merrik says he will pay for news of Aldo Brisk.
    - We start at the timber camp and ask who saw him last.
    - Then I want a word with Old Wenna.
  must: [House Tallow and Merrik Tallow, The Hollow Wood, The Grey Circle and Old Wenna]
  must_not: [The Sunken Abbey of Saint Aldric]

- name: A bargain at Stonecleft
  messages:
    - Hagen told us that Cairnhold is on the ridge above here.
    - An old goblin is standing by the kennels.
    - I ask Yiggit what he wants.
  must: [Cairnhold and Hagen Ironbrow, "The Ashcap Goblins, Skarn and Yiggit"]
  must_not: [The Old King's Road and the Redhand Bandits]

- name: Faith and the hereafter
  messages:
    - Who do people pray to around here?
    - Mostly the Lady of the Ford, he says.
    - And what does she teach about the afterlife?
  must: [Gods of the March, The Planes]
  must_not: [Bracken Ford, The Ford Watch and Captain Ysolde Marr]

- name: Chatter that only sounds like the setting
  messages:
    - Sorry, that was the door bell. Keep going.
    - Oh god, is it March already? I still have a film to watch.
    - My desk is made of wood and it wobbles, one second.
  must_not:
    - The Hollow March
    - The Drowned Bell
    - Bracken Keep and Ser Alder Vayne
    - The Ford Watch and Captain Ysolde Marr
    - The Hollow Wood
    - Gods of the March
