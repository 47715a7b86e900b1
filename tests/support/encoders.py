"""A real, tiny sentence encoder, in which the words of each group mean the same."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers


def write_encoder(folder, *groups):
    meanings = {word: number for number, group in enumerate(groups) for word in group.split()}
    vocabulary = {word: number for number, word in enumerate(["[UNK]", *meanings])}
    vectors = np.vstack([np.zeros(len(groups)), np.eye(len(groups))[list(meanings.values())]])
    graph = helper.make_graph(
        [helper.make_node("Gather", ["vectors", "input_ids"], ["tokens"])],
        "encoder",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, None])],
        [helper.make_tensor_value_info("tokens", TensorProto.FLOAT, [1, None, len(groups)])],
        [numpy_helper.from_array(vectors.astype(np.float32), "vectors")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
    folder.mkdir(parents=True, exist_ok=True)
    onnx.save(model, folder / "model.onnx")
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder
