pragma solidity ^0.8.4;

contract SixSides {
    struct Wager {
        uint8 face;
        uint128 stake;
    }

    address public immutable oracle;
    mapping(address => Wager) public wagers;

    constructor(address source) payable {
        oracle = source;
    }

    function roll(uint8 face, uint128 stake) external payable {
        require(face < 6 && stake > 0 && wagers[msg.sender].stake == 0);
        require(msg.value == stake);
        wagers[msg.sender] = Wager(face, stake);
    }

    function resolve(address payable player, uint256 random) external {
        require(msg.sender == oracle);
        Wager memory wager = wagers[player];
        delete wagers[player];
        if (random % 6 == wager.face) player.transfer(uint256(wager.stake) * 5);
    }
}
