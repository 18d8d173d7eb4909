"""One small renderer of the document model for each output format."""
