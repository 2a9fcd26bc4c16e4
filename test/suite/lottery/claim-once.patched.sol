pragma solidity >=0.7.0 <0.9.0;

interface Coordinator {
    function requestWord() external;
}

contract RollingLottery {
    struct Round {
        address[] entrants;
        uint256 pot;
        address winner;
        bool claimed;
    }

    address public keeper;
    Coordinator public coordinator;
    uint256 public current;
    bool public waiting;
    mapping(uint256 => Round) public rounds;

    constructor(Coordinator vrf) {
        keeper = msg.sender;
        coordinator = vrf;
    }

    function join() external payable {
        require(!waiting && msg.value == 500 gwei);
        rounds[current].entrants.push(msg.sender);
        rounds[current].pot += msg.value;
    }

    function draw() external {
        require(msg.sender == keeper && !waiting && rounds[current].pot > 0);
        waiting = true;
        coordinator.requestWord();
    }

    function receiveWord(uint256 word) external {
        require(msg.sender == address(coordinator) && waiting);
        Round storage round = rounds[current++];
        round.winner = round.entrants[word % round.entrants.length];
        waiting = false;
    }

    function claim(uint256 number) external {
        Round storage round = rounds[number];
        require(msg.sender == round.winner && !round.claimed);
        round.claimed = true;
        payable(msg.sender).transfer(round.pot);
    }
}
