pragma solidity ^0.8.20;

import "./Base.sol";

// Offsets count bytes, not characters: € € € € € € € € € € € € € € € € € € €.
contract Shop is Base {
    uint256 soldAt;

    function buy(uint256) external {
        remember();
        soldAt = block.timestamp;
    }
}

library Sums {
    function twice(uint256 n) external pure returns (uint256) {
        return 2 * n;
    }
}
