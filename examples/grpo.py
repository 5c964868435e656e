"""One step of TRL's GRPOTrainer, rewarded for the gold answer and for sound working.

    pip install trl
    python examples/grpo.py                # a tiny untrained model: offline, and in seconds
    python examples/grpo.py --model NAME   # a chat model, from a folder or the Hugging Face Hub

The tiny model shows the wiring and nothing more: it babbles, so its rewards are 0 or near it.
"""

import argparse
import tempfile

from datasets import Dataset
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast
from trl import GRPOConfig, GRPOTrainer

from atomgraph.rewards import ReasoningReward

PROBLEMS = {
    "A van carries 7 crates of 12 melons. How many melons does it carry?": "84",
    "Noor has $50 and buys 4 books at $9 each. How many dollars are left?": "14",
}


def save_tiny_model(folder):
    tokens = ["<eos>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    by_byte = Tokenizer(models.BPE({token: index for index, token in enumerate(tokens)}, merges=[]))
    by_byte.pre_tokenizer, by_byte.decoder = pre_tokenizers.ByteLevel(), decoders.ByteLevel()
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=by_byte, eos_token="<eos>", pad_token="<eos>")
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }}\n{% endfor %}"
    tokenizer.save_pretrained(folder)
    shape = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    LlamaForCausalLM(LlamaConfig(vocab_size=len(tokens), eos_token_id=0, **shape)).save_pretrained(folder)
    return folder


def train(model, folder, max_completion_length):
    rows = [
        {"prompt": [{"role": "user", "content": text}], "answer": right} for text, right in PROBLEMS.items()
    ]
    config = GRPOConfig(
        output_dir=folder,
        max_completion_length=max_completion_length,
        num_generations=4,
        per_device_train_batch_size=8,
        max_steps=1,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
        use_cpu=True,
        bf16=False,
    )
    end = AutoTokenizer.from_pretrained(model).eos_token_id
    reward = ReasoningReward(
        reference_column="answer", max_completion_length=max_completion_length, eos_token_id=end
    )
    trainer = GRPOTrainer(model, reward, args=config, train_dataset=Dataset.from_list(rows))
    trainer.train()
    return trainer.state.log_history[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--model", help="a folder, or a name on the Hugging Face Hub")
    model = parser.parse_args().model
    with tempfile.TemporaryDirectory() as folder:
        logs = train(model or save_tiny_model(folder), folder, max_completion_length=200 if model else 16)
    print(f"step {logs['step']}: mean AtomGraph reward {logs['rewards/atomgraph/mean']:.3f}")
