// What a setter writes with testlib: `validator array|multigraph|graph`.
#include "testlib.h"

#include <numeric>
#include <set>

int main(int argc, char** argv) {
    registerValidation();
    const std::string kind = argv[1];
    if (kind == "array") {
        const int n = inf.readInt(1, 1000000, "n");
        inf.readEoln();
        inf.readInts(n, 1, 1000000000, "a");
        inf.readEoln();
        inf.readEof();
        return 0;
    }
    const int n = inf.readInt(2, 100000, "n");
    inf.readSpace();
    const int m = inf.readInt(1, 200000, "m");
    inf.readEoln();
    std::set<std::pair<int, int>> seen;
    std::vector<int> parent(n + 1);
    std::iota(parent.begin(), parent.end(), 0);
    auto root = [&](int v) {
        while (parent[v] != v) v = parent[v] = parent[parent[v]];
        return v;
    };
    int components = n;
    for (int i = 0; i < m; i++) {
        const int u = inf.readInt(1, n, "u");
        inf.readSpace();
        const int v = inf.readInt(1, n, "v");
        inf.readSpace();
        inf.readInt(1, 1000000000, "w");
        inf.readEoln();
        if (kind != "graph") continue;
        ensuref(u != v && seen.insert(std::minmax(u, v)).second, "a loop or a repeated edge");
        if (root(u) != root(v)) parent[root(u)] = root(v), components--;
    }
    ensuref(kind != "graph" || components == 1, "not connected");
    inf.readEof();
}
