"""From source to something that runs: toolchains and builds."""
