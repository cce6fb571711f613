"""Labels from a transformers model in this process, constrained so that they always parse.

The JSON's punctuation is fed to the model, which writes only the text between the quotes.
"""

import os
from collections.abc import Iterator

import torch
from torch import Tensor
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from sidpath.errors import InputError
from sidpath.hardware import pick_device, pick_dtype
from sidpath.labeling.label import Label
from sidpath.labeling.options import LabelOptions
from sidpath.labeling.usage import Usage

# What leads up to each string, and the most tokens it may have.
SCAFFOLD = [
    ('{"reasoning": "', 20),
    ('", "category": "', 24),
    ('", "keywords": ["', 6),
    ('", "', 6),
    ('"], "description": "', 16),
]


class LocalModel:
    def __init__(self, options: LabelOptions, usage: Usage) -> None:
        self.options = options
        self.usage = usage
        self.device = pick_device(options.device)
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(options.model)
            dtype = pick_dtype(self.device, options.precision)
            self.model = AutoModelForCausalLM.from_pretrained(options.model, dtype=dtype)
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0]
            raise InputError(f"Cannot load label.model '{options.model}': {reason}") from None
        self.model.to(self.device)
        pieces = self.tokenizer.batch_decode([[token] for token in range(len(self.tokenizer))])
        special = set(self.tokenizer.added_tokens_decoder)
        ends = [
            at in special or any(c in piece for c in '"\n\\') for at, piece in enumerate(pieces)
        ]
        self.ends = torch.tensor(ends, device=self.device)
        self.wordless = self.ends | self.ends.new_tensor([not p.strip(" >") for p in pieces])

    def label(self, prompts: list[str]) -> Iterator[dict[str, Label | None]]:
        tokens = {prompt: self._tokens(prompt) for prompt in prompts}
        prompts = sorted(prompts, key=lambda prompt: len(tokens[prompt]))
        size = self.options.concurrency
        for start in range(0, len(prompts), size):
            batch = prompts[start : start + size]
            labels = self._write([tokens[prompt] for prompt in batch])
            yield dict(zip(batch, labels, strict=True))

    def _tokens(self, prompt: str) -> list[int]:
        """The prompt in the model's chat format. Users' text cannot spell a special token."""
        marker, frame = "\0", "\0\n"
        if self.tokenizer.chat_template:
            chat = [{"role": "user", "content": marker}]
            frame = self.tokenizer.apply_chat_template(
                chat, tokenize=False, add_generation_prompt=True
            )
        before, after = (self._encode(part) for part in frame.split(marker))
        return before + self._encode(prompt, split_special_tokens=True) + after

    def _encode(self, text: str, **settings: bool) -> list[int]:
        return self.tokenizer(text, add_special_tokens=False, **settings)["input_ids"]

    @torch.inference_mode()
    def _write(self, prompts: list[list[int]]) -> list[Label]:
        writer, columns = _Writer(self.model, prompts), []
        for lead, most in SCAFFOLD:
            forced = torch.tensor(self._encode(lead), device=self.device).expand(len(prompts), -1)
            logits = writer.feed(forced, torch.ones_like(forced))
            written, writing = [], torch.ones_like(forced[:, 0], dtype=torch.bool)
            for step in range(most):
                logits = logits[:, : len(self.ends)]
                token = (logits if step else logits.masked_fill(self.wordless, -torch.inf)).argmax(
                    1
                )
                writing &= ~self.ends[token]
                if not writing.any():
                    break
                written.append(token.where(writing, -1))
                logits = writer.feed(token[:, None], writing[:, None].long())
            rows = [
                [token for token in row if token >= 0] for row in torch.stack(written, 1).tolist()
            ]
            # The last token may hold only a part of a character.
            columns.append([it.rstrip("\ufffd") or "?" for it in self.tokenizer.batch_decode(rows)])
            self.usage.add(completion_tokens=sum(map(len, rows)))
        self.usage.add(prompt_tokens=sum(map(len, prompts)))
        return [
            Label(
                reasoning=why,
                category=category,
                keywords=list(dict.fromkeys(keywords)),
                description=about,
            )
            for why, category, *keywords, about in zip(*columns, strict=True)
        ]


class _Writer:
    """A batch of prompts in the model's KV cache. Masked tokens keep finished rows in step."""

    def __init__(self, model: torch.nn.Module, prompts: list[list[int]]) -> None:
        self.model = model
        self.cache = DynamicCache()
        device = next(model.parameters()).device
        shared = os.path.commonprefix([prompt[:-1] for prompt in prompts])  # noqa: RUF071
        self.mask = torch.zeros(1, 0, dtype=torch.int64, device=device)
        if shared:  # the instructions, which are read once for the whole batch
            self.feed(self.mask.new_tensor([shared]), self.mask.new_ones(1, len(shared)))
            self.cache.batch_repeat_interleave(len(prompts))
        self.mask = self.mask.expand(len(prompts), -1)
        width = max(map(len, prompts))
        rest = self.mask.new_tensor([p[len(shared) :] + [-1] * (width - len(p)) for p in prompts])
        self.feed(rest.clamp(min=0), (rest >= 0).long())

    def feed(self, tokens: Tensor, real: Tensor) -> Tensor:
        """[rows, vocabulary] logits after `tokens`."""
        self.mask = torch.cat([self.mask, real], 1)
        positions = (self.mask.cumsum(1) - 1)[:, -tokens.shape[1] :].clamp(min=0)
        output = self.model(
            tokens,
            attention_mask=self.mask,
            position_ids=positions,
            cache=self.cache,
            logits_to_keep=1,
        )
        return output.logits[:, -1]
