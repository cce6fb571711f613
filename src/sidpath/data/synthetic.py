"""A generated shop, with enough structure for a model to learn."""

from dataclasses import dataclass

import numpy as np
import polars as pl

# Shoppers tend to buy along a shelf, in this order.
SHELVES = {
    "Outdoors > Camping": ["Tent", "Sleeping Bag", "Camp Stove", "Lantern"],
    "Outdoors > Cycling": ["Bicycle", "Helmet", "Bike Lock", "Tyre Pump"],
    "Kitchen > Coffee": ["Espresso Machine", "Coffee Grinder", "Milk Frother", "Mug"],
    "Kitchen > Baking": ["Stand Mixer", "Cake Tin", "Rolling Pin", "Oven Glove"],
    "Electronics > Photography": ["Camera", "Zoom Lens", "Tripod", "Memory Card"],
    "Electronics > Computers": ["Laptop", "Monitor", "Keyboard", "Mouse"],
    "Home > Gardening": ["Lawn Mower", "Hedge Trimmer", "Garden Hose", "Watering Can"],
    "Home > Tools": ["Cordless Drill", "Drill Bit Set", "Spirit Level", "Toolbox"],
}
OTHER_NAMES = {"Lantern": "camping light", "Mug": "cup", "Laptop": "notebook", "Monitor": "screen"}
BRANDS = ["Alder", "Birch", "Cedar", "Juniper", "Larch", "Maple", "Rowan", "Willow"]
STYLES = ["Compact", "Classic", "Deluxe", "Lightweight", "Heavy Duty"]
COLOURS = ["Black", "Blue", "Green", "Red", "Silver"]


@dataclass(frozen=True)
class Shop:
    items: pl.DataFrame
    interactions: pl.DataFrame
    clicks: pl.DataFrame


def synthetic_shop(items: int = 640, users: int = 2000, seed: int = 0) -> Shop:
    rng = np.random.default_rng(seed)
    kinds = [(shelf, kind) for shelf, names in SHELVES.items() for kind in names]
    kind, brand = np.arange(items) % len(kinds), rng.integers(len(BRANDS), size=items)
    looks = zip(kind, brand, rng.choice(STYLES, items), rng.choice(COLOURS, items), strict=True)
    catalogue = pl.DataFrame(
        {
            "item_id": [f"{number:05d}" for number in rng.permutation(items)],
            "title": [
                f"{BRANDS[b]} {style} {kinds[k][1]}, {colour}" for k, b, style, colour in looks
            ],
            "categories": [" > ".join(kinds[k]) for k in kind],
            "brand": [BRANDS[b] for b in brand],
        }
    )
    appeal, events = rng.lognormal(0, 0.7, items), []
    for user in range(users):
        liking = appeal * np.where(brand == rng.integers(len(BRANDS)), 12, 1)
        wanted = rng.integers(len(kinds))
        time = 1_700_000_000 + int(rng.integers(5_000_000))
        for _ in range(min(int(rng.integers(5, 12)), items)):
            odds = liking * ((kind == wanted) + 1e-3)
            item = int(rng.choice(items, p=odds / odds.sum()))
            liking[item], time = 0, time + int(rng.integers(600, 200_000))
            events.append((f"u{user}", catalogue["item_id"][item], time))
            moves_on = rng.random() < 0.2
            wanted = rng.integers(len(kinds)) if moves_on else wanted // 4 * 4 + (wanted + 1) % 4
    log = pl.DataFrame(events, ["user_id", "item_id", "timestamp"], orient="row")
    return Shop(catalogue, log, _clicks(catalogue, log, rng))


def _clicks(items: pl.DataFrame, log: pl.DataFrame, rng: np.random.Generator) -> pl.DataFrame:
    """A query for every third event: the kind of item, by either name, and perhaps more."""
    chosen = log.gather_every(3).join(items, "item_id", maintain_order="left")
    queries = []
    for title, path, brand in chosen["title", "categories", "brand"].rows():
        kind = path.split(" > ")[-1]
        words = [
            brand,
            title.split(", ")[-1],
            OTHER_NAMES.get(kind, kind) if rng.random() < 0.5 else kind,
        ]
        queries.append(" ".join(np.array(words)[rng.random(3) < (0.4, 0.4, 1)]).lower())
    levels = rng.choice(["click", "purchase"], len(chosen), p=[0.8, 0.2])
    return chosen.select(
        pl.Series("query", queries), "item_id", "user_id", "timestamp", level=levels
    )
