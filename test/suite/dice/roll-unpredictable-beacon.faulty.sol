pragma solidity ^0.8.4;

interface Beacon {
    function next() external returns (uint256);
}

contract SixSides {
    Beacon public immutable beacon;

    constructor(Beacon source) payable {
        beacon = source;
    }

    function cast() private returns (uint256) {
        beacon.next();
        return uint256(keccak256(abi.encode(block.timestamp, msg.sender))) % 6;
    }

    function roll(uint256 face) external payable {
        require(msg.value > 0 && face < 6);
        if (cast() == face) payable(msg.sender).transfer(5 * msg.value);
    }
}
