"""The embedded entailment model: DeBERTa-v3 on ONNX Runtime."""
