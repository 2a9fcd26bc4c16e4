// SPDX-License-Identifier: MIT
// Control flow that is more than calls and returns. Builds with solc 0.4 to 0.8.
pragma solidity >=0.4.24;

contract Recursion {
    uint256 public total;
    event Visited(uint256 depth);

    function factorial(uint8 n) public pure returns (uint256) {
        return n < 2 ? 1 : n * factorial(n - 1);
    }

    function fibonacci(uint8 n) public pure returns (uint256) {
        return n < 2 ? n : fibonacci(n % 8 - 1) + fibonacci(n % 8 / 2);
    }

    function isEven(uint8 n) public pure returns (bool) {
        return n == 0 || isOdd(n - 1);
    }

    function isOdd(uint8 n) internal pure returns (bool) {
        return n != 0 && isEven(n - 1);
    }

    function descend(uint8 n) public returns (uint256 low, uint256 high) {
        emit Visited(n);
        if (n == 0) return (total, ++total);
        (high, low) = descend(n / 2);
        total += low % 7;
    }
}

contract Pointers {
    function(uint256) internal pure returns (uint256) chosen = square;
    uint256 public last;

    function square(uint256 x) internal pure returns (uint256) { return x * x; }
    function twice(uint256 x) internal pure returns (uint256) { return 2 * x; }
    function next(uint256 x) internal pure returns (uint256) { return x + 1; }

    function choose(bool doubles) public {
        chosen = doubles ? twice : next;
    }

    function callStored(uint8 x) public {
        last = chosen(x);
    }

    function callListed(uint8 i, uint8 x) public pure returns (uint256) {
        function(uint256) internal pure returns (uint256)[2] memory list = [twice, next];
        return list[i % 2](x);
    }

    function repeat(function(uint256) internal pure returns (uint256) f, uint256 x, uint256 n)
        internal pure returns (uint256)
    {
        return n == 0 ? x : repeat(f, f(x), n - 1);
    }

    function callPassed(uint8 x, uint8 n) public pure returns (uint256) {
        return repeat(twice, x, n % 4) + repeat(next, x, n % 5);
    }
}

contract Loops {
    uint256[] public items;
    mapping(string => uint256) counts;
    string public name;

    function sort(uint256[] memory list) public {
        for (uint256 i = 1; i < list.length; i++) {
            for (uint256 j = i; j > 0; j--) {
                if (list[j - 1] == list[j]) continue;
                if (list[j - 1] < list[j]) break;
                (list[j - 1], list[j]) = (list[j], list[j - 1]);
            }
        }
        items = list;
    }

    function rotate(uint8 a, uint8 b, uint8 c, uint8 n) public pure returns (uint256) {
        do {
            (a, b, c) = (b, c, a);
        } while (n-- > 1);
        return uint256(a) * 65536 + uint256(b) * 256 + c;
    }

    function rename(string memory text) public returns (uint256) {
        name = text;
        return ++counts[text];
    }
}
