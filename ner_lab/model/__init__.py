"""MSDP (Dong et al. 2023, "A Multi-Task Semantic Decomposition Framework with Task-specific
Pre-training for Few-Shot NER"), and what it takes to use it on a writer's own types."""
