"""Trains a small model with TRL's GRPO on an endless stream of tasks: `python grpo.py [STEPS]`.

The sizes let it run on a laptop. To learn anything, take a bigger model, longer completions and many more steps.
"""

import sys

from trl import GRPOConfig, GRPOTrainer

import twistlab
from twistlab.huggingface import reward, stream

tasks = twistlab.TaskSet("path", "2x2x2", distance=(1, 2), state="net")
trainer = GRPOTrainer(
    model="HuggingFaceTB/SmolLM2-135M-Instruct",
    train_dataset=stream(tasks),
    reward_funcs=reward,
    args=GRPOConfig(
        output_dir="grpo",
        max_steps=int(sys.argv[1]) if sys.argv[1:] else 2,
        per_device_train_batch_size=2,
        num_generations=2,
        max_completion_length=16,
        logging_steps=1,
        bf16=False,
        save_strategy="no",
        report_to="none",
    ),
)
trainer.train()
