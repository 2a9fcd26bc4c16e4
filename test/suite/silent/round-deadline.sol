pragma solidity ^0.8.4;

// There is no deadline for the game, but each round has its own.
interface Oracle {
    function request(uint256 round) external;
}

contract DailyRounds {
    struct Round {
        uint256 closesAt;
        uint256 pot;
        bool requested;
        address[] players;
    }

    Oracle public immutable oracle;
    uint256 public current;
    mapping(uint256 => Round) public rounds;

    constructor(Oracle source) {
        oracle = source;
        rounds[0].closesAt = block.timestamp + 1 days;
    }

    function play() external payable {
        Round storage round = rounds[current];
        require(block.timestamp < round.closesAt && msg.value == 1 gwei);
        round.players.push(msg.sender);
        round.pot += msg.value;
    }

    function draw() external {
        Round storage round = rounds[current];
        require(block.timestamp >= round.closesAt && !round.requested);
        round.requested = true;
        oracle.request(current);
    }

    function fulfill(uint256 random) external {
        Round storage round = rounds[current];
        require(msg.sender == address(oracle) && round.requested);
        rounds[++current].closesAt = block.timestamp + 1 days;
        if (round.pot > 0) payable(round.players[random % round.players.length]).transfer(round.pot);
    }
}
