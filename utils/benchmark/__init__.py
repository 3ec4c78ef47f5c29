"""The benchmark: twin inputs, checked runs of Tessera and its peers, and Markdown tables."""
