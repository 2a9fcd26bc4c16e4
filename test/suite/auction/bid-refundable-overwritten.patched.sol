pragma solidity >=0.6.0 <0.8.0;

contract StampAuction {
    address payable public dealer = msg.sender;
    uint256 public deadline = block.timestamp + 2 days;
    address public best;
    uint256 public bestOffer;
    bool public done;
    mapping(address => uint256) public pending;

    function raise() external payable {
        require(block.timestamp < deadline, "late");
        require(msg.sender != dealer && msg.value > bestOffer, "refused");
        pending[best] += bestOffer;
        best = msg.sender;
        bestOffer = msg.value;
    }

    function takeBack() external {
        uint256 amount = pending[msg.sender];
        require(amount > 0, "nothing pending");
        pending[msg.sender] = 0;
        msg.sender.transfer(amount);
    }

    function hammer() external {
        require(block.timestamp >= deadline && !done, "not now");
        done = true;
        dealer.transfer(bestOffer);
    }
}
