// Turns one list into the next, within a budget. The shader runs twice: to count what each group of items would add
// at each threshold and, once `meet_budget.comp` has picked one, to add it.

// Looks up this invocation's item. False if it adds nothing at any threshold.
bool prepare(uint group, uint member);
uint countAt(uint errorStep);
// It is called for every item of a group that adds anything.
void place(uint errorStep, uint first, uint count);

layout(constant_id = 2) const bool kPlaces = false;

layout(scalar) readonly buffer Source { Quota source; };
layout(scalar) readonly buffer Result { Quota result; };
layout(scalar) readonly buffer Starts { uint groupStarts[]; };
layout(scalar) buffer Counts { uint groupCounts[][kErrorSteps]; };

shared uint counts[kErrorSteps];

void main() {
  uint group = flatGroup();
  if (group >= source.groupCount || (kPlaces && groupCounts[group][result.errorStep] == 0)) return;
  uint self = gl_LocalInvocationIndex;
  bool adds = prepare(group, self);
  if (kPlaces) {
    uint count = adds ? countAt(result.errorStep) : 0;
    uvec4 total;
    place(result.errorStep, groupStarts[group] + scan(uvec4(count), total).x, count);
    return;
  }
  if (self < kErrorSteps) counts[self] = 0;
  barrier();
  for (uint i = 0; adds && i < kErrorSteps; ++i) atomicAdd(counts[i], countAt(i));
  barrier();
  if (self < kErrorSteps) groupCounts[group][self] = counts[self];
}
