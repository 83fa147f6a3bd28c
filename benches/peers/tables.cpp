// Three textbook tables modulo 10^9 + 7, as a contestant would write them. Build: g++ -O2.
// Usage: tables rolls TOTAL | tables change TOTAL COIN... | tables gentle LENGTH LARGEST
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

const int MOD = 1000000007;

// Sequences of rolls of a die that add up to the total.
int rolls(int total) {
    std::vector<int> ways(total + 1);
    ways[0] = 1;
    for (int sum = 1; sum <= total; sum++) {
        long long all = 0;
        for (int face = 1; face <= 6 && face <= sum; face++) all += ways[sum - face];
        ways[sum] = all % MOD;
    }
    return ways[total];
}

// Handfuls of coins that add up to the total.
int change(int total, const std::vector<int> &coins) {
    std::vector<int> ways(total + 1);
    ways[0] = 1;
    for (int coin : coins) {
        for (int sum = coin; sum <= total; sum++) {
            ways[sum] += ways[sum - coin];
            if (ways[sum] >= MOD) ways[sum] -= MOD;
        }
    }
    return ways[total];
}

// Sequences over 1..largest whose neighbours differ by at most 1.
int gentle(int length, int largest) {
    std::vector<long long> ways(largest + 2, 1), next(largest + 2);
    ways[0] = ways[largest + 1] = 0;
    for (int place = 1; place < length; place++) {
        for (int last = 1; last <= largest; last++) next[last] = (ways[last - 1] + ways[last] + ways[last + 1]) % MOD;
        ways.swap(next);
    }
    long long all = 0;
    for (long long count : ways) all += count;
    return all % MOD;
}

int main(int argc, char **args) {
    std::string task = args[1];
    int size = atoi(args[2]);
    std::vector<int> rest;
    for (int at = 3; at < argc; at++) rest.push_back(atoi(args[at]));
    printf("%d\n", task == "rolls" ? rolls(size) : task == "change" ? change(size, rest) : gentle(size, rest[0]));
}
