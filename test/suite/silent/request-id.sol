pragma solidity ^0.8.4;

// The stake is fixed, and the oracle picks the bet's key. It may pick one again.
interface Oracle {
    function request() external returns (uint256);
}

contract Toss {
    struct Bet {
        address payable player;
        bool heads;
        bool settled;
    }

    Oracle public immutable oracle;
    mapping(uint256 => Bet) public bets;

    constructor(Oracle source) payable {
        oracle = source;
    }

    function toss(bool heads) external payable {
        require(msg.value == 1 gwei);
        bets[oracle.request()] = Bet(payable(msg.sender), heads, false);
    }

    function land(uint256 id, uint256 random) external {
        Bet storage bet = bets[id];
        require(msg.sender == address(oracle) && !bet.settled);
        bet.settled = true;
        if ((random % 2 == 0) == bet.heads) bet.player.transfer(2 gwei);
    }
}
