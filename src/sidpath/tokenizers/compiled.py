"""How the tokenizers' loops are compiled. They release the GIL, so threads run them in parallel."""

from numba import njit

compiled = njit(
    cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "arcp", "nsz"}
)
