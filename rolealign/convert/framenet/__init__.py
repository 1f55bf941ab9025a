"""The policy `predict` between PropBank and FrameNet, which learns from FrameNet's own lexicon and annotation."""
