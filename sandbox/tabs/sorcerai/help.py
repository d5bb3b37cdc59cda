"""What F1 shows."""

HELP = """
# SorcerAI

Pass eight **Antes** to win a **Journey**, or six to win **Classic**.
An Ante is four **Cauldrons**, Stone and Glass in turn, of one to four gems each.

- A gem is worth **size ^ polish + shape**. Point at one to see its sum. One to five dots are a polish of 1 to 2.
- The **Spell** predicts each Cauldron's total. It never sees the formula, and knows only its last four Cauldrons.
  After each cast it starts again from new random weights.
- The **gauge** shows the range in which eight errors in ten fall. A tick marks gems like those that the Spell holds.
- **Glass** scores its total less the **Spell Error**. **Stone** scores nothing, but its gems come back an Ante later.
- After four Cauldrons your score must reach the **threshold**. Any surplus is cut, the **bonus** is added, and the
  empty cells are refilled.
- Classic's **last Ante** has no cut and no bonus, and its Stones' gems do not come back. Every point there counts.
- A Journey deals each Ante afresh from your **bag**, and pays **coins** for passing it. A shop then sells **Charms**,
  which you wear and can upgrade, and **Draughts**, which you drink once at the table. Charms pay in the order bought.
- Every second Ante of a Journey has a **Curse**, and you choose one of two. Each Curse is a way in which real models
  fail, and each Charm and Draught a real method: flip a card for its real name. The **Collection** says how to unlock
  more, and other starting Spells.

Two habits win. **Teach:** fill each Stone with gems like those of your next Glass. **Budget:** in Classic, spend no
more than the threshold needs, and keep big gems for later. In a Journey, points past the threshold pay coins.

| Key | Does |
| --- | --- |
| arrows | move over the grid; step through a post-mortem |
| Space | put a gem in or take it back; pause a bot |
| Backspace | take back the last gem |
| Enter | cast; skip the reveal; go on |
| 1, 2 | open a Draught, or put it back |
| S | sort the grid another way |
| G | show or hide the gauge |
| Esc | go back |

Every move is saved, and a run that you leave for a new one can be continued from **History**. After a run, the
**post-mortem** shows what the Spell believed at each Cauldron and what the planner would have cast.
In **the Lab** you can train the Spell on any gems, with other models and learning rules, or take a lesson.
"""
