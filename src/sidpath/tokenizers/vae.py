"""RQ-VAE and VQ-VAE: an autoencoder whose latent vector is quantized."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sidpath.hardware import pick_device

LATENT, BATCH, COMMITMENT = 32, 512, 0.25
EPOCHS, STEPS = 60, (200, 3000)
RESTART_STEPS = 100  # codes that have gone unused this long are moved onto latent vectors


class QuantizedAutoencoder(nn.Module):
    """Residual levels quantize what is left of one vector; otherwise each has a part of its own."""

    def __init__(self, dimensions: int, sizes: list[int], residual: bool) -> None:
        super().__init__()
        self.residual, latent = residual, LATENT * (1 if residual else len(sizes))
        self.encoder = _network(dimensions, latent)
        self.decoder = _network(latent, dimensions)
        self.books = nn.ParameterList(torch.zeros(size, LATENT) for size in sizes)

    def forward(self, x: Tensor, unused: list[Tensor] | None = None) -> tuple[Tensor, Tensor]:
        """The loss and the tokens. Codes marked `unused` first restart from this batch."""
        latent = self.encoder(x)
        left, loss, codes, tokens = latent, x.new_zeros(()), [], []
        for level, book in enumerate(self.books):
            part = left if self.residual else latent.chunk(len(self.books), 1)[level]
            if unused:
                drawn = torch.randint(len(x), (len(book),), device=x.device)
                book.data[unused[level]] = part.detach()[drawn][unused[level]]
            tokens.append(torch.cdist(part.detach(), book.detach()).argmin(1))
            codes.append(code := F.embedding(tokens[-1], book))
            loss = (
                loss
                + F.mse_loss(code, part.detach())
                + COMMITMENT * F.mse_loss(part, code.detach())
            )
            left = part - code.detach()
        quantized = torch.stack(codes).sum(0) if self.residual else torch.cat(codes, 1)
        rebuilt = self.decoder(latent + (quantized - latent).detach())
        return loss + F.mse_loss(rebuilt, x), torch.stack(tokens, 1)


def vae_codes(
    vectors: np.ndarray, sizes: list[int], residual: bool, seed: int, device: str
) -> np.ndarray:
    torch.manual_seed(seed)
    x = torch.from_numpy(vectors - vectors.mean(0)).to(pick_device(device))
    x /= x.std().nan_to_num().clamp(min=1e-6)
    model = QuantizedAutoencoder(x.shape[1], sizes, residual).to(x.device)
    optimizer = torch.optim.AdamW(model.parameters(), 1e-3, fused=True)
    unused = [torch.ones(size, dtype=torch.bool, device=x.device) for size in sizes]
    steps = int(np.clip(EPOCHS * len(x) // BATCH, *STEPS))
    for step in range(steps):
        restart = step % RESTART_STEPS == 0 and step < 0.8 * steps
        loss, tokens = model(
            x[torch.randint(len(x), (min(BATCH, len(x)),))], unused if restart else None
        )
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        for marks, used in zip(unused, tokens.T, strict=True):
            marks |= restart
            marks[used] = False
    with torch.no_grad():
        return torch.cat([model(part)[1] for part in x.split(8192)]).cpu().numpy()


def _network(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, 256), nn.ReLU(), nn.Linear(256, 128), nn.ReLU(), nn.Linear(128, outputs)
    )
