pragma solidity >=0.7.0 <0.9.0;

interface Oracle {
    function requestRandom() external;
}

contract WeeklyLotto {
    Oracle public oracle;
    uint256 public salesEnd;
    bool public drawing;
    address payable[] public players;

    constructor(Oracle source) {
        oracle = source;
        salesEnd = block.timestamp + 1 weeks;
    }

    function enter() external payable {
        require(!drawing && msg.value == 1000 gwei);
        players.push(payable(msg.sender));
    }

    function requestDraw() external {
        require(block.timestamp >= salesEnd && !drawing && players.length > 0);
        drawing = true;
        oracle.requestRandom();
    }

    function fulfill(uint256 random) external {
        require(msg.sender == address(oracle) && drawing);
        address payable winner = players[random % players.length];
        delete players;
        drawing = false;
        salesEnd = block.timestamp + 1 weeks;
        winner.transfer(address(this).balance);
    }
}
