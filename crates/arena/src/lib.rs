//! An endless, exactly scored benchmark for language models and agents.
