pragma solidity >=0.7.0 <0.9.0;

contract TopUpAuction {
    address payable public owner;
    uint256 public end;
    address public leader;
    uint256 public leadingBid;
    bool public finalized;
    mapping(address => uint256) public deposits;

    constructor() {
        owner = payable(msg.sender);
        end = block.timestamp + 1 weeks;
    }

    function topUp() external payable {
        require(block.timestamp < end && msg.sender != owner);
        uint256 total = deposits[msg.sender] + msg.value;
        require(total > leadingBid);
        deposits[msg.sender] = total;
        leader = msg.sender;
        leadingBid = total;
    }

    function leave() external {
        require(msg.sender != leader);
        uint256 amount = deposits[msg.sender];
        deposits[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function finalize() external {
        require(block.timestamp >= end && !finalized);
        finalized = true;
        owner.transfer(leadingBid);
    }
}
