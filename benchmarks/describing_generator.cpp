// What a setter writes with testlib: `generator array|multigraph|graph SEED`.
#include "testlib.h"

#include <unordered_set>

int main(int argc, char** argv) {
    registerGen(argc, argv, 1);
    const std::string kind = argv[1];
    if (kind == "array") {
        const int n = 1000000;
        printf("%d\n", n);
        for (int i = 1; i <= n; i++) printf("%d%c", rnd.next(1, 1000000000), i < n ? ' ' : '\n');
        return 0;
    }
    const int n = 100000;
    const size_t m = 200000;
    std::vector<std::pair<int, int>> edges;
    if (kind == "graph") {
        const std::vector<int> name = rnd.perm(n, 1);
        std::unordered_set<long long> seen(2 * m);
        auto add = [&](int u, int v) {
            if (u != v && seen.insert(1LL * std::min(u, v) * n + std::max(u, v)).second)
                edges.emplace_back(name[u], name[v]);
        };
        for (int v = 1; v < n; v++) add(rnd.next(v), v);
        while (edges.size() < m) add(rnd.next(n), rnd.next(n));
        shuffle(edges.begin(), edges.end());
    }
    while (edges.size() < m) edges.emplace_back(rnd.next(1, n), rnd.next(1, n));
    printf("%d %zu\n", n, m);
    for (auto [u, v] : edges) printf("%d %d %d\n", u, v, rnd.next(1, 1000000000));
}
