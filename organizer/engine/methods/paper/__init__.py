"""Fiorini et al., "Fast and reliable inference of semantic clusters" (2016): LSC, HSC and their baseline."""
