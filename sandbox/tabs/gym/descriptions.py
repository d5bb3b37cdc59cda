"""What each classic problem asks for, and how each learner goes about it."""

TASKS = {
    "CartPole-v1": "Move the cart so that the pole stays upright.",
    "Acrobot-v1": "Swing the tip of the arm above the line.",
    "MountainCar-v0": "Rock the car up to the flag.",
    "MountainCarContinuous-v0": "Rock the car up to the flag, pushing gently.",
    "Pendulum-v1": "Swing the pendulum up, and hold it there.",
}
LEARNERS = {
    "strategy": "Nudges one small network towards its better random variants.",
    "neat": "Breeds many networks, which grow new wires and units.",
    "ppo": "One network learns from the reward of every step.",
}
