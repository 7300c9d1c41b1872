"""Latent's benchmarks. Each module in `cases` lists the cases of one family."""
