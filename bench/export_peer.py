"""Runs bert-base-chinese through Hugging Face transformers, for the peers or as an oracle."""

import argparse
import json
import logging
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from onnxruntime.transformers.float16 import convert_float_to_float16
from onnxruntime.transformers.optimizer import optimize_model
from transformers import BertForTokenClassification, BertTokenizer

MODEL = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"  # As in src/model/base-backbone.ts.
TAGS = ["O", *(f"{part}-{label}" for label in ("PER", "LOC", "ORG") for part in "BI")]

SENTENCES = ["林晓梅昨天从杭州来到清华大学。", "小王2024年在深圳买了iphone15，用wifi上网。"]
LAYERS = [0, 1, 9, 12]
COLUMN_STEP = 12


def export(model: BertForTokenClassification, tokenizer: BertTokenizer, folder: Path) -> None:
    """Writes the model plain and fused, in each precision, in the layout that transformers.js reads."""
    # The tag layer is untrained. Leaning it to O spares the peers from decoding a flood of entities.
    model.classifier.bias.data[0] = 1.5
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    model.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)

    full = folder / "onnx/model.onnx"
    inputs = ["input_ids", "attention_mask", "token_type_ids"]
    # A padded example, or the trace would leave out the attention mask.
    example = tokenizer(SENTENCES, padding=True, return_tensors="pt")
    torch.onnx.export(
        model,
        tuple(example[name] for name in inputs),
        full,
        input_names=inputs,
        output_names=["logits"],
        dynamic_axes={name: {0: "batch", 1: "tokens"} for name in [*inputs, "logits"]},
        opset_version=17,  # The first with a fused LayerNormalization.
        dynamo=False,
    )
    fused = full.with_name("fused.onnx")
    sizes = model.config.num_attention_heads, model.config.hidden_size
    optimize_model(str(full), "bert", *sizes, opt_level=0).save_model_to_file(str(fused))
    for file in (full, fused):
        write_precisions(file)


def write_precisions(file: Path) -> None:
    """Beside an f32 model, with the suffixes that transformers.js gives its dtypes."""
    for suffix, kind in (("_quantized", QuantType.QInt8), ("_uint8", QuantType.QUInt8)):
        # Shape inference does not know the fused operators' types.
        extra = {"DefaultTensorType": onnx.TensorProto.FLOAT}
        quantize_dynamic(file, file.with_stem(file.stem + suffix), weight_type=kind, extra_options=extra)
    half = convert_float_to_float16(onnx.load(file), keep_io_types=True)
    onnx.save(half, file.with_stem(f"{file.stem}_fp16"))
    nibbles = MatMulNBitsQuantizer(onnx.load(file), block_size=32, is_symmetric=True, accuracy_level=4)
    nibbles.process()
    onnx.save(nibbles.model.model, file.with_stem(f"{file.stem}_q4"))
    both = convert_float_to_float16(nibbles.model.model, keep_io_types=True)
    onnx.save(both, file.with_stem(f"{file.stem}_q4f16"))


def write_hidden_states(model: BertForTokenClassification, tokenizer: BertTokenizer, file: Path) -> None:
    """Writes `states[layer][token][i]`, which is column `i * columnStep`. Layer 0 is the embeddings."""
    sentences = []
    for text in SENTENCES:
        ids = tokenizer(text, return_tensors="pt")["input_ids"]
        hidden = model(ids, output_hidden_states=True).hidden_states
        states = {n: hidden[n][0, :, ::COLUMN_STEP].double().round(decimals=3).tolist() for n in LAYERS}
        sentences.append({"text": text, "ids": ids[0].tolist(), "states": states})
    record = {"model": MODEL, "revision": REVISION, "columnStep": COLUMN_STEP, "sentences": sentences}
    file.write_text(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("--onnx", type=Path, metavar="FOLDER", help="export the peers' model")
    job.add_argument("--hidden-states", type=Path, metavar="FILE", help="write the tests' f32 fixture")
    options = parser.parse_args()

    logging.disable(logging.WARNING)  # The quantizers log every node.
    torch.manual_seed(0)
    torch.set_grad_enabled(False)
    tokenizer = BertTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = BertForTokenClassification.from_pretrained(
        MODEL, revision=REVISION, id2label=dict(enumerate(TAGS)), attn_implementation="eager"
    )
    if options.onnx:
        export(model, tokenizer, options.onnx)
    else:
        write_hidden_states(model, tokenizer, options.hidden_states)


if __name__ == "__main__":
    main()
