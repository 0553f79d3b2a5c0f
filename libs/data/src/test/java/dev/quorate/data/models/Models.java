package dev.quorate.data.models;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quorate.api.Json;
import dev.quorate.api.jobs.TrainingSpec;
import dev.quorate.data.encoding.Encoding;
import dev.quorate.data.encoding.Profile;
import dev.quorate.data.shards.Layout;
import dev.quorate.learning.Weights;
import java.io.IOException;
import java.nio.file.Path;

/** Models with chosen weights, on tables whose label is the column y. */
final class Models {
  private Models() {}

  static Model of(String type, Path table, double[] values, double... intercepts)
      throws IOException {
    ObjectNode document = Json.mapper().createObjectNode();
    document.putObject("data").put("train", table.toString()).put("label", "y");
    document.putObject("model").put("type", type);
    TrainingSpec spec = Json.mapper().treeToValue(document, TrainingSpec.class);
    Layout layout = Layout.plan(spec);
    Profile profile = Profile.empty(layout);
    for (int shard = 0; shard < layout.shards(); shard++) {
      profile.add(layout.read(shard));
    }
    Encoding encoding = Encoding.of(layout, profile);
    return new Model(
        spec, encoding, new Weights(encoding.features(), intercepts.length, values, intercepts));
  }
}
