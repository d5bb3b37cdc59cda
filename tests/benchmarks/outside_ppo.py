"""Stable-Baselines3's PPO on a level of GDE, with settings that suit the game. It needs stable-baselines3."""

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv

import neurocade.gym  # noqa: F401

ENVS = 256
STEPS_EACH = 32  # between two updates
HELD_FOR = 4  # steps of the game for each action
REWARD_A_CELL = 0.1
REWARD_FOR_A_WIN = 1
WIDTH = 64


class SharedTrunk(BaseFeaturesExtractor):
    """Two layers that the policy and the value function both read."""

    def __init__(self, observation_space):
        super().__init__(observation_space, WIDTH)
        first = torch.nn.Linear(observation_space.shape[0], WIDTH)
        self.layers = torch.nn.Sequential(first, torch.nn.ReLU(), torch.nn.Linear(WIDTH, WIDTH), torch.nn.ReLU())

    def forward(self, observations):
        return self.layers(observations)


class HeldActions(VecEnv):
    """Our vector environment in the form that Stable-Baselines3 takes, with each action held for several steps."""

    def __init__(self, level):
        self._envs = gymnasium.make_vec("neurocade/GDE-v0", ENVS, level=level)
        super().__init__(ENVS, self._envs.single_observation_space, self._envs.single_action_space)

    def reset(self):
        return self._envs.reset()[0]

    def step_async(self, actions):
        self._actions = actions

    def step_wait(self):
        rewards = np.zeros(ENVS, np.float32)
        ended = np.zeros(ENVS, bool)
        for _ in range(HELD_FOR):
            observations, cells, ends_now, _, infos = self._envs.step(self._actions)
            rewards += ~ended * (REWARD_A_CELL * cells + REWARD_FOR_A_WIN * infos["won"])
            ended |= ends_now
        if ended.any():
            observations, _ = self._envs.reset(options={"reset_mask": ended})
        return observations, rewards, ended, [{} for _ in range(ENVS)]

    def close(self):
        self._envs.close()

    def get_attr(self, attr_name, indices=None):
        return [getattr(self._envs, attr_name)] * ENVS

    def set_attr(self, attr_name, value, indices=None):
        setattr(self._envs, attr_name, value)

    def env_method(self, method_name, *arguments, indices=None, **keywords):
        return [getattr(self._envs, method_name)(*arguments, **keywords)] * ENVS

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * ENVS


def new_model(level, seed):
    torch.set_num_threads(1)
    return PPO(
        "MlpPolicy",
        HeldActions(level),
        learning_rate=0.003,
        n_steps=STEPS_EACH,
        batch_size=1024,
        n_epochs=2,
        gamma=0.97,
        gae_lambda=0.95,
        ent_coef=0.05,
        policy_kwargs={"features_extractor_class": SharedTrunk, "net_arch": []},
        seed=seed,
    )


def learn_once(model):
    model.learn(ENVS * STEPS_EACH, reset_num_timesteps=False)


def progress(model, level):
    """How far the model's likeliest actions get."""
    env = gymnasium.wrappers.RepeatAction(gymnasium.make("neurocade/GDE-v0", level=level), HELD_FOR)
    observation, info = env.reset()
    ended = False
    while not ended:
        observation, _, ended, _, info = env.step(model.predict(observation, deterministic=True)[0])
    return info["progress"]
