pragma solidity ^0.8.4;

contract FallingPrice {
    uint256 constant DURATION = 1000;
    address payable public immutable seller;
    uint256 public immutable startedAt;
    uint256 public floor;
    uint256 public dropPerSecond;
    address public winner;

    constructor(uint64 lowest, uint64 drop) {
        require(lowest > 0 && drop > 0);
        seller = payable(msg.sender);
        startedAt = block.timestamp;
        floor = lowest;
        dropPerSecond = drop;
    }

    function price() public view returns (uint256) {
        return floor + dropPerSecond * (startedAt + DURATION - block.timestamp);
    }

    function buy() external payable {
        require(winner == address(0) && msg.sender != seller);
        require(block.timestamp < startedAt + DURATION, "expired");
        uint256 due = price();
        require(msg.value >= floor, "too little");
        winner = msg.sender;
        if (msg.value > due) payable(msg.sender).transfer(msg.value - due);
        seller.transfer(address(this).balance);
    }
}
