// The page of `stress`: its failure, and how time and memory grow.

if (data.failure) $("#failure").append(failureView(data.failure));

if (data.growth.length) {
  const points = data.growth.map((each) => ({
    label: `size ${each.size}`,
    verdict: each.verdict,
    seconds: each.cpu_seconds,
    mib: each.memory_mib,
    bytes: each.input_bytes,
  }));
  refill($("#growth"),
    MEASURES.map((measure) => chartBySize(measure, data.limits[measure.key], points, { joined: true })));
}
